# PostgreSQL in place of SQLite. docs/maintenance.md says how to bring a site's games along. Add to .env:
#   COMPOSE_PATH_SEPARATOR=:
#   COMPOSE_FILE=compose.yaml:compose.postgres.yaml
#   POSTGRES_PASSWORD=32 random letters and digits
services:
  game:
    environment:
      DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:?put it in .env}@postgres/freecell
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: {driver: local}
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=freecell]
      interval: 5s
      start_period: 1m
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
