"""A problem inside one value, before anyone knows which file and line the value came from."""

from m6spell.model.diagnostics import Diagnostic, Span, error


class Mistake(ValueError):  # noqa: N818
    def __init__(
        self,
        message: str,
        hint: str | None = None,
        where: tuple[int, int] | None = None,
        code: str = "bad-value",
        meant: str | None = None,
    ) -> None:
        """`where` is a start and an end within the value; without it, the whole value is meant.

        `meant` is what that part was probably a slip for, and takes the place of the hint.
        """
        super().__init__(message)
        self.message = message
        self.hint = f"did you mean {meant}?" if meant else hint
        self.meant = meant
        self.where = where
        self.code = code

    def at(self, value: Span) -> Diagnostic:
        if self.where:
            start, end = self.where
            value = value.within(start, max(1, end - start))
        return error(self.code, self.message, value, self.hint).meaning(self.meant)
