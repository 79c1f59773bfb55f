"""An audit's findings in a document stay on show through a run that could not read it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("audit_documents", sa.Column("seen_at", sa.DateTime(timezone=True)))
    op.execute(
        """
        UPDATE audit_documents SET seen_at = listed_at
        WHERE status IN ('checked', 'unchanged') AND (audit_id, run_id) IN (
            SELECT id, (
                SELECT run_id FROM audit_documents WHERE audit_id = audits.id
                ORDER BY listed_at DESC LIMIT 1
            ) FROM audits
        )
        """
    )
