""".png: a streaming writer, and a reader for the pictures that it wrote."""
