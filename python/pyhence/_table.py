"""Tables that load into pandas or Polars."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars


class Table(dict[str, list[Any]]):
    """Columns by name. It needs neither pandas nor Polars, and both take it as it is."""

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]], columns: Iterable[str] = ()) -> "Table":
        """These columns, and any others that the rows have."""
        rows = list(rows)
        names = dict.fromkeys([*columns, *(name for row in rows for name in row)])
        return cls({name: [row.get(name) for row in rows] for name in names})

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self)

    def to_polars(self) -> "polars.DataFrame":
        import polars

        # Some columns have both whole numbers and fractions.
        return polars.DataFrame(dict(self), strict=False)
