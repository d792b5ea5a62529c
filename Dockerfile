ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --bin puzzled

FROM ${RUN_IMAGE}
COPY --from=build /source/target/release/puzzled /usr/local/bin/puzzled
USER 65532:65532
ENV PUZZLED_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["puzzled"]
CMD ["serve"]
