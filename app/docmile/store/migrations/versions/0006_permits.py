"""Work stores a person's data only while their permit stands."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "permits",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("permit", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_permits")),
    )
