"""The error with which one attempt to read a picture fails."""

EITHER_COLOR = "its walls may be the dark parts or the light; give wall='dark' or wall='light' (--wall-is)"


class UnexplainedError(ValueError):
    """This crop, these colours and this grid do not account for the picture. Others may.

    `misfit` is from 0 to 1, and says how badly. It only chooses which attempt's message the user sees.
    """

    def __init__(self, message: str, misfit: float = 1) -> None:
        super().__init__(message)
        self.misfit = misfit
