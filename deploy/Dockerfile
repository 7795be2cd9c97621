# From the repository's root: docker build -f deploy/Dockerfile -t munjigi .
FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /munjigi ./cmd/munjigi

FROM debian:trixie-slim
# The reference runtime reads cards with tesseract and PDFs with poppler, and
# draws previews in the fonts. curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates curl fonts-dejavu-core fonts-nanum poppler-utils tesseract-ocr tesseract-ocr-kor \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home munjigi \
    && install -d -m 700 -o munjigi -g munjigi /data /backups
COPY --from=build /munjigi /usr/local/bin/munjigi
USER 10001:10001
ENV MUNJIGI_LISTEN=:8080 MUNJIGI_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["curl", "-fsS", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["munjigi"]
CMD ["serve", "--with-runtime"]
