"""Django's PostgreSQL backend, made to work as well through a pooler such as PgBouncer."""
