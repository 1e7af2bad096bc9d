# The stack of "make demo", in containers:
#
#   make .env && docker compose up --build
#
# The sandbox merchant is then at http://127.0.0.1:8090 and Temporal's UI at
# http://127.0.0.1:8233. This is for trying slotd out: it has no TLS, Temporal is
# the development server, and anyone who reaches the sandbox can mint play money.
name: slotd

x-slotd: &slotd
  build: .
  read_only: true
  tmpfs: [/tmp] # For "slotd reconcile".
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-mysql-dsn: &mysql-dsn
  SLOTD_MYSQL_DSN: slotd:${MYSQL_PASSWORD:?run make .env}@tcp(mysql:3306)/slotd

# Hexadecimal digits are also base64.
x-sports: &sports
  SLOTD_SPORTS_FEED_SECRET: whsec_${SPORTS_FEED_KEY:?run make .env}
  SLOTD_SPORTS_TICKET_SECRET: whsec_${SPORTS_TICKET_KEY:?run make .env}
  SLOTD_SPORTS_TICKET_URL: http://sandbox:8090/provider

x-healthcheck: &healthcheck
  interval: 2s
  timeout: 5s
  retries: 5
  start_period: 2m

services:
  mysql:
    image: mysql:8.4
    command:
      - --mysqlx=OFF
      - --max-connections=500
      - --innodb-log-writer-threads=OFF
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_ONETIME_PASSWORD: "yes"
      MYSQL_DATABASE: slotd
      MYSQL_USER: slotd
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?run make .env}
    configs:
      - source: sandbox-database
        target: /docker-entrypoint-initdb.d/sandbox.sql
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      <<: *healthcheck
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
    restart: unless-stopped

  redis:
    image: redis:8.8
    command: [redis-server, /etc/redis.conf]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run make .env}
    configs:
      - source: redis
        target: /etc/redis.conf
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
    restart: unless-stopped

  temporal:
    image: temporalio/temporal:1.7.0
    command:
      - server
      - start-dev
      - --ip=0.0.0.0
      - --db-filename=/home/temporal/temporal.db
      - --sqlite-pragma=journal_mode=WAL
      - --sqlite-pragma=synchronous=NORMAL
      - --dynamic-config-value=history.transferProcessorMaxPollRPS=1000
      - --dynamic-config-value=matching.enableFairness=true
      - --dynamic-config-value=frontend.enableServerVersionCheck=false
    environment:
      TEMPORAL_VERSION_CHECK_DISABLED: "1"
    ports:
      - 127.0.0.1:8233:8233
    volumes:
      # A volume anywhere else would belong to root, which the image does not run as.
      - temporal:/home/temporal
    healthcheck:
      <<: *healthcheck
      test: [CMD, temporal, operator, cluster, health, --address=127.0.0.1:7233]
    restart: unless-stopped

  centrifugo:
    image: centrifugo/centrifugo:v6.9.1
    command: [centrifugo, --config=/centrifugo/config.json]
    environment:
      GOGC: "300"
      # The server API moves to this port, which is not published.
      CENTRIFUGO_HTTP_SERVER_INTERNAL_PORT: "9000"
      CENTRIFUGO_HTTP_API_KEY: ${SLOTD_CENTRIFUGO_API_KEY:?run make .env}
      CENTRIFUGO_ENGINE_REDIS_ADDRESS: redis://:${REDIS_PASSWORD:?run make .env}@redis:6379/0
      CENTRIFUGO_CLIENT_PROXY_CONNECT_ENDPOINT: http://slotd:8081/internal/cf/connect
      CENTRIFUGO_CHANNEL_PROXY_PUBLISH_ENDPOINT: http://slotd:8081/internal/cf/publish
      CENTRIFUGO_VAR_PROXY_SECRET: ${SLOTD_PROXY_SECRET:?run make .env}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - ./internal/dev/devstack/centrifugo.json:/centrifugo/config.json:ro
    depends_on:
      redis: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -qO-, "http://127.0.0.1:9000/health"]
    restart: unless-stopped

  migrate:
    <<: *slotd
    command: [migrate]
    environment: *mysql-dsn
    depends_on:
      mysql: {condition: service_healthy}

  slotd:
    <<: *slotd
    command: [serve]
    environment:
      <<: [*mysql-dsn, *sports]
      SLOTD_REDIS_URL: redis://:${REDIS_PASSWORD:?run make .env}@redis:6379/0
      SLOTD_TEMPORAL_ADDRESS: temporal:7233
      SLOTD_CENTRIFUGO_URL: http://centrifugo:9000
      SLOTD_CENTRIFUGO_API_KEY: ${SLOTD_CENTRIFUGO_API_KEY:?run make .env}
      SLOTD_PROXY_SECRET: ${SLOTD_PROXY_SECRET:?run make .env}
      SLOTD_TOKEN_SECRET: ${SLOTD_TOKEN_SECRET:?run make .env}
      SLOTD_SECRETS_KEY: ${SLOTD_SECRETS_KEY:?run make .env}
      SLOTD_PUBLIC_URL: http://127.0.0.1:8080
      SLOTD_WS_URL: ws://127.0.0.1:8000/connection/websocket
      SLOTD_PUBLIC_ADDR: ":8080"
      SLOTD_PROXY_ADDR: ":8081"
      SLOTD_ADMIN_ADDR: ":8082"
      SLOTD_TEMPORAL_UI_URL: http://127.0.0.1:8233
      SLOTD_SIGNALS_NEED_APPROVAL: "true"
      SLOTD_ALLOW_HTTP_WALLETS: "true" # for the sandbox
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:8082:8082 # the back office; its first account comes from `docker compose exec slotd slotd staff add --name NAME`
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
      temporal: {condition: service_healthy}
      centrifugo: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -qO-, "http://127.0.0.1:8080/readyz"]
    stop_grace_period: 30s
    restart: unless-stopped

  sandbox:
    <<: *slotd
    command: [sandbox]
    environment:
      <<: [*mysql-dsn, *sports] # the first, to register itself as a merchant
      SLOTD_SECRETS_KEY: ${SLOTD_SECRETS_KEY:?run make .env}
      SLOTD_SANDBOX_DSN: sandbox:${SANDBOX_MYSQL_PASSWORD:?run make .env}@tcp(mysql:3306)/sandbox
      SLOTD_SANDBOX_ADDR: ":8090"
      SLOTD_SANDBOX_URL: http://sandbox:8090
      SLOTD_SANDBOX_PLATFORM_URL: http://slotd:8080
      # The browser opens these two. It reaches the game at the platform's public URL, so the page may frame that.
      SLOTD_PUBLIC_URL: http://127.0.0.1:8080
      SLOTD_TEMPORAL_UI_URL: http://127.0.0.1:8233
      SLOTD_ALLOW_HTTP_WALLETS: "true"
    ports:
      - 127.0.0.1:8090:8090
    depends_on:
      slotd: {condition: service_healthy}
    restart: unless-stopped

configs:
  redis:
    content: |
      requirepass ${REDIS_PASSWORD:?run make .env}
      save ""
  sandbox-database:
    content: |
      CREATE DATABASE sandbox;
      CREATE USER sandbox IDENTIFIED BY '${SANDBOX_MYSQL_PASSWORD:?run make .env}';
      GRANT ALL ON sandbox.* TO sandbox;

volumes:
  mysql:
  temporal:
