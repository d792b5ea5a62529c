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
    # The default settings stay within 5 GB. Compose cannot add, so each setting that .env changes
    # makes the limit ten times as much, and so keeps it out of the way until MEMORY_LIMIT is set.
    mem_limit: ${MEMORY_LIMIT:-5${PUZZLED_MEMORY_MB:+0}${PUZZLED_JOB_RESULT_MB:+0}${PUZZLED_MAX_CONNECTIONS:+0}g}
    # A request in hand may run for 60 s.
    stop_grace_period: 75s
    logging: &rotated
      driver: local

  nginx:
    image: nginx:1.30-alpine
    restart: unless-stopped
    ports: ["${PORT:-8080}:80"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ./deploy/resolver.conf.template:/etc/nginx/templates/resolver.conf.template:ro
      - ./deploy/base-path.envsh:/docker-entrypoint.d/16-base-path.envsh:ro
    environment:
      PORT: 80
      UPSTREAM: puzzled:8080 resolve
      BASE_PATH: ${PUZZLED_BASE_PATH:-}
      NGINX_ENTRYPOINT_LOCAL_RESOLVERS: 1
    depends_on:
      puzzled:
        condition: service_healthy
    # More than worker_shutdown_timeout in deploy/nginx.conf.
    stop_grace_period: 15s
    logging: *rotated

volumes:
  jobs:
