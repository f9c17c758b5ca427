"""Produce SQL text: the SELECT behind a dataset, and our Ibis queries compiled on top of it.

Every name is quoted by sqlglot.
"""

from collections.abc import Mapping
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from reportgen.data.warehouse.engines import Engine
from reportgen.errors import InputError, Key

SOURCE = "reportgen_source"  # stands for the dataset's SELECT while a query is being built
_WRITING_NODES = (exp.DML, exp.DDL, exp.Into, exp.Lock, exp.Command)


def of_table(parts: list[str], engine: Engine) -> str:
    """Return SELECT * FROM a table whose name has up to three parts."""
    table, schema, catalog = (*parts[::-1], None, None)[:3]
    named = exp.table_(table or "", schema, catalog, quoted=True)
    return exp.select("*").from_(named).sql(engine.dialect)


def of_query(query: str, engine: Engine, key: Key) -> str:
    """Return a user's query as typed, less its semicolon. Refuse all but one read-only SELECT."""
    try:
        statements = [
            each
            for each in sqlglot.parse(query, engine.dialect)
            if each and not isinstance(each, exp.Semicolon)
        ]
    except SqlglotError as error:
        first = error.errors[0] if isinstance(error, ParseError) and error.errors else None
        where = f" at its line {first['line']}, column {first['col']}" if first else ""
        message = f"this cannot be read as {engine.title} SQL{where}. Correct it, or use a view."
        raise InputError(message, key) from None
    selects = [each for each in statements if isinstance(each, exp.Query)]
    if len(statements) != 1 or not selects or selects[0].find(*_WRITING_NODES):
        raise InputError("reportgen only reads. Give one SELECT.", key)
    tokens = sqlglot.tokenize(query, engine.dialect)
    words = [token for token in tokens if token.token_type != sqlglot.TokenType.SEMICOLON]
    return query[words[0].start : words[-1].end + 1]


def to_sql(expression: Any, selects: Mapping[str, str], engine: Engine) -> str:
    """Compile an Ibis expression to SQL, with these SELECTs in place of the tables so named."""
    tree = engine.backend.compiler.to_sqlglot(expression).copy()  # a copy shares no nodes
    for call in list(tree.find_all(exp.Anonymous))[::-1]:
        if call.name.lower() == "exact_text":
            text = exp.Cast(this=call.expressions[0], to=exp.DataType.build("text"))
            byte_collation = exp.to_identifier(engine.byte_collation, quoted=True)
            call.replace(exp.paren(exp.Collate(this=text, expression=byte_collation), copy=False))
    # Ibis names its CTEs t0, t1 and so on, which would hide a user's table of that name.
    for cte in tree.ctes:
        cte.set("alias", exp.TableAlias(this=exp.to_identifier(f"reportgen_{cte.alias}")))
        if engine.can_inline and not cte.find(exp.Group):  # or the engine copies every row
            cte.set("materialized", False)
    for table in list(tree.find_all(exp.Table)):
        if select := selects.get(table.name):
            table.replace(exp.Subquery(this=exp.var(select), alias=table.args["alias"]))
        else:
            table.set("this", exp.to_identifier(f"reportgen_{table.name}"))
    return str(tree.sql(engine.dialect))
