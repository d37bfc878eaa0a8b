"""The one exception that Python has no word for."""


class GaveUp(TimeoutError):
    """A search ran out of time.

    Attributes:
        lower_bound: It is proved that the board has no shorter solution. None
            if the search was for boards to draw.
        index: In a batch, which board it was, counted from 0. Otherwise None.
    """

    def __init__(
        self, message: str, lower_bound: int | None = None, index: int | None = None
    ) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.index = index
