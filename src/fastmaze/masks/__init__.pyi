from fastmaze.masks._files import from_file as from_file
from fastmaze.masks._letters import from_text as from_text
from fastmaze.masks._pictures import from_picture as from_picture
from fastmaze.masks._shapes import SHAPES as SHAPES
from fastmaze.masks._shapes import shape as shape
