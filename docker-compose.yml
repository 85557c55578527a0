# Put THEURGY_API_KEY, REDIS_PASSWORD and any other settings in .env, then:
# docker compose up --detach --wait
name: theurgy

x-theurgy: &theurgy
  build: .
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    - REDIS_URL=${REDIS_URL:-redis://:${REDIS_PASSWORD}@redis:6379}
    - THEURGY_API_KEY=${THEURGY_API_KEY:?put a long random key in .env, for those who may create tables}
    # A proxy on the host arrives from the network's gateway. Once PUBLISH opens the port, strangers
    # may too, so the variable is renamed, and only a value in .env applies.
    - ${PUBLISH:+UNUSED_}THEURGY_TRUSTED_PROXIES=${THEURGY_TRUSTED_PROXIES:-${SUBNET:-10.87.213}.1}
  depends_on:
    redis:
      condition: service_healthy
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Long enough to finish the requests and deliveries in flight.
  stop_grace_period: 30s
  logging: &logging
    driver: local

x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 60s

services:
  api:
    <<: *theurgy
    command: [theurgy, api, --host, 0.0.0.0, --port, "8000"]
    # On loopback, for a proxy that adds TLS. PUBLISH=8000 opens it to every address.
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *checks
      test: [CMD, theurgy, probe, api, --port, "8000"]

  worker:
    <<: *theurgy
    command: [theurgy, worker]
    healthcheck:
      <<: *checks
      test: [CMD, theurgy, probe, worker]

  redis:
    image: redis:8.2
    restart: unless-stopped
    user: redis
    command:
      - redis-server
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
      # No port is published, but any user of the host can reach a container's address.
      - --requirepass
      - ${REDIS_PASSWORD:?put one in .env, such as the output of openssl rand -hex 24}
    environment:
      - REDISCLI_AUTH=${REDIS_PASSWORD}
    volumes: ["tables:/data"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: *logging
    healthcheck:
      <<: *checks
      # With -e it fails while Redis is still loading its file.
      test: [CMD, redis-cli, -e, -p, "6379", ping]

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-10.87.213}.0/24
          gateway: ${SUBNET:-10.87.213}.1

volumes:
  tables:
