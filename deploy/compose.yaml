# Three instances behind nginx, on PostgreSQL and S3. docs/operations.md says
# how to make .env and start it.
name: munjigi

x-instance: &instance
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["backups:/backups"]
  environment:
    MUNJIGI_PUBLIC_URL: ${MUNJIGI_PUBLIC_URL:-http://localhost:8080}
    MUNJIGI_TRUSTED_PROXIES: 172.29.80.0/24
    MUNJIGI_SECRET_KEY: ${MUNJIGI_SECRET_KEY:?put it in deploy/.env}
    MUNJIGI_OTHER_SECRET_KEYS: ${MUNJIGI_OTHER_SECRET_KEYS:-}
    MUNJIGI_DATABASE_URL: postgres://munjigi:${POSTGRES_PASSWORD:?put it in deploy/.env}@postgres/munjigi?sslmode=disable
    MUNJIGI_BLOB_URL: s3://munjigi?region=us-east-1&endpoint=http://s3:8333&use_path_style=true
    MUNJIGI_METRICS_LISTEN: ":9464" # not published: only this network reaches it
    AWS_ACCESS_KEY_ID: munjigi
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?put it in deploy/.env}
    AWS_EC2_METADATA_DISABLED: "true"
  depends_on:
    postgres: {condition: service_healthy}
    s3: {condition: service_started}

services:
  app1: *instance
  app2: *instance
  app3: *instance

  nginx:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      app1: {condition: service_healthy}
      app2: {condition: service_healthy}
      app3: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: munjigi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, munjigi]
      interval: 2s
      retries: 30

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -dir=/data, -s3, -ip=127.0.0.1, -ip.bind=127.0.0.1, -s3.ip.bind=0.0.0.0, -s3.port.iceberg=0, -master.volumeSizeLimitMB=1024, -volume.max=0]
    environment:
      AWS_ACCESS_KEY_ID: munjigi
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    volumes: ["files:/data"]

networks:
  default:
    ipam:
      config: [{subnet: 172.29.80.0/24}]

volumes:
  backups:
  database:
  files:
