# Lets nginx see each IPv6 client's own address. It needs Docker 27 or later, and this line in .env:
#   COMPOSE_FILE=docker-compose.yml:docker-compose.ipv6.yml
services:
  nginx:
    environment:
      PORT: "[::]:80 ipv6only=off"

networks:
  default:
    enable_ipv6: true
