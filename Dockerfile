ARG BUILD_IMAGE=rust:1.95-slim-bookworm

FROM ${BUILD_IMAGE} AS build
ARG TARGETPLATFORM
WORKDIR /source
COPY . .
# The caches keep downloaded and compiled dependencies from one build to the next. The sources are
# touched, since cargo would take older ones for already built. Each platform has its own caches,
# and one build uses them at a time, since cargo's own lock is not in them.
RUN --mount=type=cache,id=puzzled-registry-${TARGETPLATFORM},sharing=locked,target=/usr/local/cargo/registry \
    --mount=type=cache,id=puzzled-target-${TARGETPLATFORM},sharing=locked,target=/source/target \
    touch core/src/lib.rs src/lib.rs src/main.rs \
    && cargo build --release --locked --bin puzzled \
    && install -D --strip target/release/puzzled /image/usr/local/bin/puzzled
# The image holds only the binary, the C libraries that it needs, and two folders.
RUN ldd /image/usr/local/bin/puzzled | grep -o '/[^ ]*' | xargs cp --parents --target-directory=/image \
    && install -d -m 1777 /image/tmp \
    && install -d /empty

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /empty /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/local/bin PUZZLED_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=4s CMD ["puzzled", "health"]
ENTRYPOINT ["puzzled"]
CMD ["serve"]
