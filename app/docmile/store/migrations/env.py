"""Alembic's entry point. ``docmile.store.database`` supplies the connection and holds the lock."""

from alembic import context

from docmile.store.database import schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=schema(),
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
