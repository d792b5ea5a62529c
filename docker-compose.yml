services:
  puzzled:
    build: .
    ports:
      - "127.0.0.1:8080:8080"
    restart: unless-stopped
    # A request in hand may run for 60 s.
    stop_grace_period: 70s
