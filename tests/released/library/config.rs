//! `puzzled::config`

use std::fmt::Debug;
use std::net::SocketAddr;
use std::num::NonZeroU32;

use clap::{Args, Parser, ValueEnum};
use ipnet::IpNet;
use puzzled::config::{LogFormat, Settings};

implements! { Settings: Clone, Parser, Args }
has_fields! { Settings {
    listen: SocketAddr,
    threads: Option<u16>,
    memory_mb: u32,
    database: String,
    job_lease_secs: u32,
    job_retention_days: u32,
    job_result_mb: u32,
    max_queued_jobs: u32,
    api_key: Vec<String>,
    rate_limit: Option<NonZeroU32>,
    rate_burst: NonZeroU32,
    trusted_proxy: Vec<IpNet>,
    cors_origin: Vec<String>,
    max_connections: u32,
    shutdown_secs: u32,
    base_path: String,
    log_format: LogFormat,
}}

implements! { LogFormat: Copy, Debug, Eq, ValueEnum }
has_variants! { LogFormat { Text, Json } }
