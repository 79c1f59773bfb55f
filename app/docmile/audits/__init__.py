"""Audits of documents and Drive folders, now or on a schedule.

``manage``, ``targets``, ``report`` and ``writes`` are the use cases. A run is three steps in
``runs``, each safe to repeat; ``workflows`` makes them durable with DBOS, and a ``worker`` executes
them.
"""
