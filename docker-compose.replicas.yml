# Several replicas on PostgreSQL. Put POSTGRES_PASSWORD in .env, and this line:
#   COMPOSE_FILE=docker-compose.yml:docker-compose.replicas.yml
services:
  puzzled:
    deploy:
      replicas: ${REPLICAS:-3}
    environment:
      PUZZLED_DATABASE: postgres://puzzled@postgres/puzzled
      # Kept out of the address, where it would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: puzzled
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=puzzled]
      interval: 5s

volumes:
  postgres:
