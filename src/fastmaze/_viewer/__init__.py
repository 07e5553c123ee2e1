"""The viewer: a page that pans over a maze or the world, and the local server that feeds it."""
