# Put FREECELL_HOST=cards.example.org in a file named .env, then: docker compose up --detach --build
# Any other setting of docs/deployment.md can go in that file too.
name: freecell

services:
  game:
    build: .
    restart: unless-stopped
    logging: {driver: local}  # which rotates
    env_file: .env
    environment:
      FREECELL_URL: https://${FREECELL_HOST:?put FREECELL_HOST=your.host.name in .env}
      FREECELL_PROXIES: ${FREECELL_PROXIES:-1}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: {driver: local}  # which rotates
    depends_on: [game]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      FREECELL_HOST: ${FREECELL_HOST}
      CADDY_BUFFERS: request_buffers 2MB
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

# Without IPv6 here, Docker relays IPv6 visitors from one address, and they all share its limits.
# Docker 27 or later passes their own addresses on. The subnet lets an older one start.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7c:31e9:b45a::/64

volumes:
  data:
  certificates:
