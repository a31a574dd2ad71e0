# The grader with a fixed gcc, for amd64 and arm64. See docs/containers.md.
FROM golang:1.26-bookworm AS build
WORKDIR /source
COPY . .
RUN CGO_ENABLED=0 go build -o /grader .

FROM debian:12-slim
RUN apt-get update \
	&& apt-get install -y --no-install-recommends gcc 'gcc-12=12.2.0-*' libc6-dev tini \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=build /grader /usr/local/bin/grader
# Any user can write here, so that the container can run as the owner of the exam's folder.
ENV GRADER_CACHE=/tmp/grader-cache
USER 1000:1000
WORKDIR /exam
# tini passes Ctrl-C on, and collects the processes that programs leave behind.
ENTRYPOINT ["tini", "-g", "--"]
CMD ["grader", "doctor"]
