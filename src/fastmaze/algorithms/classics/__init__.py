"""The other nine algorithms, and the two kinds of plan that they share."""
