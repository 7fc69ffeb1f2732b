"""Deleting rows together with whatever refers to them."""

from sqlalchemy import ColumnElement, Table, select
from sqlmodel import Session, SQLModel


def delete_with_dependents(
    session: Session, model: type[SQLModel], which: ColumnElement[bool]
) -> None:
    """It follows the foreign keys, so a new table needs no change here. `which` is read anew."""
    session.flush()
    _delete(session, SQLModel.metadata.tables[str(model.__tablename__)], which)
    session.expire_all()


def _delete(session: Session, table: Table, which: ColumnElement[bool]) -> None:
    for other in SQLModel.metadata.tables.values():
        for key in other.foreign_keys:
            if key.column.table is table:
                _delete(
                    session, other, key.parent.in_(select(key.column).where(which).correlate(None))
                )
    session.connection().execute(table.delete().where(which))
