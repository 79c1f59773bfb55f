"""Turns keep their whole reply, and what a person discarded from one is remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("turns", sa.Column("shown", sa.LargeBinary(), nullable=True))
    op.create_table(
        "discards",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("reply_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "reply_id", "kind", "number", name=op.f("pk_discards")),
    )
