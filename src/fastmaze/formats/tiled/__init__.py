"""Maps for the Tiled editor, in JSON (.tmj) and XML (.tmx)."""
