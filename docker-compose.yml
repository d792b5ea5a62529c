# The service behind nginx, with its jobs in a volume. Settings go in a file named .env.
services:
  puzzled:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    volumes: ["jobs:/data"]
    env_file:
      - path: .env
        required: false
    environment:
      PUZZLED_BASE_PATH: ${PUZZLED_BASE_PATH:-}
      PUZZLED_LOG_FORMAT: ${PUZZLED_LOG_FORMAT:-json}
      # Docker's private networks. Only nginx reaches this container.
      PUZZLED_TRUSTED_PROXY: ${PUZZLED_TRUSTED_PROXY:-172.16.0.0/12,192.168.0.0/16}
    # A request in hand may run for 60 s.
    stop_grace_period: 75s
    logging: &rotated
      driver: local

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["${PORT:-8080}:80"]
    volumes: ["./deploy/nginx.conf.template:/etc/nginx/templates/default.conf.template:ro"]
    environment:
      PORT: 80
      UPSTREAM: puzzled:8080
      BASE_PATH: ${PUZZLED_BASE_PATH:-}
    depends_on:
      puzzled:
        condition: service_healthy
        # nginx looks the service's addresses up only when it starts.
        restart: true
    stop_grace_period: 75s
    logging: *rotated

volumes:
  jobs:
