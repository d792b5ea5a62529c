//! The service's settings.

use std::net::{IpAddr, SocketAddr};
use std::num::{NonZeroU32, NonZeroUsize};

use clap::{Parser, ValueEnum, value_parser};
use ipnet::IpNet;

pub(crate) const DEFAULT_DATABASE: &str = "sqlite://puzzled.db";

/// How the service runs. Each flag is also an environment variable.
#[derive(Clone, Parser)]
#[non_exhaustive]
pub struct Settings {
    /// The address to serve on. Port 0 takes any free port.
    #[arg(
        long,
        env = "PUZZLED_LISTEN",
        value_name = "IP:PORT",
        default_value = "127.0.0.1:8080"
    )]
    #[arg(value_parser = address)]
    pub listen: SocketAddr,

    /// Solver threads [default: the cores that the process may use]
    #[arg(long, env = "PUZZLED_THREADS", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Megabytes that all running searches may take together.
    #[arg(long, env = "PUZZLED_MEMORY_MB", default_value_t = 1536)]
    #[arg(value_parser = value_parser!(u32).range(256..=1 << 24))]
    pub memory_mb: u32,

    /// Where jobs are kept: sqlite://FILE, or postgres://USER:PASSWORD@HOST/DATABASE, which any
    /// number of replicas may share.
    #[arg(
        long,
        env = "PUZZLED_DATABASE",
        value_name = "URL",
        default_value = DEFAULT_DATABASE,
        hide_env_values = true
    )]
    pub database: String,

    /// A job whose worker is silent for this many seconds is taken over.
    #[arg(long, env = "PUZZLED_JOB_LEASE_SECS", default_value_t = 15)]
    #[arg(value_parser = value_parser!(u32).range(1..=3600))]
    pub job_lease_secs: u32,

    /// Days for which a finished job is kept.
    #[arg(long, env = "PUZZLED_JOB_RETENTION_DAYS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u32).range(1..=36_500))]
    pub job_retention_days: u32,

    /// Megabytes that one job's result may take.
    #[arg(long, env = "PUZZLED_JOB_RESULT_MB", default_value_t = 128)]
    #[arg(value_parser = value_parser!(u32).range(1..=4096))]
    pub job_result_mb: u32,

    /// The most unfinished jobs, of all keys and replicas together.
    #[arg(long, env = "PUZZLED_MAX_QUEUED_JOBS", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_queued_jobs: u32,

    /// The most unfinished jobs of each key [default: no limit of its own]
    #[arg(long, env = "PUZZLED_MAX_QUEUED_JOBS_PER_KEY", value_name = "JOBS")]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_queued_jobs_per_key: Option<u32>,

    /// Megabytes that the stored results of all jobs may take [default: no limit]
    #[arg(long, env = "PUZZLED_MAX_STORED_MB", value_name = "MB")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_stored_mb: Option<u32>,

    /// Megabytes that the stored results of each key may take [default: no limit]
    #[arg(long, env = "PUZZLED_MAX_STORED_MB_PER_KEY", value_name = "MB")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_stored_mb_per_key: Option<u32>,

    /// A key that game and job routes then require as `Authorization: Bearer KEY`. Repeat the flag,
    /// or separate keys with commas.
    #[arg(
        long,
        env = "PUZZLED_API_KEY",
        value_name = "KEY",
        value_delimiter = ',',
        hide_env_values = true
    )]
    pub api_key: Vec<String>,

    /// Requests a minute that game and job routes take from each key, or else from each client
    /// [default: no limit]
    #[arg(long, env = "PUZZLED_RATE_LIMIT", value_name = "PER_MINUTE")]
    pub rate_limit: Option<NonZeroU32>,

    /// Requests that may come at once under --rate-limit.
    #[arg(long, env = "PUZZLED_RATE_BURST", default_value = "20")]
    pub rate_burst: NonZeroU32,

    /// A proxy whose X-Forwarded-For is believed: an address, or a range such as 10.0.0.0/8. Repeat
    /// the flag, or separate them with commas.
    #[arg(
        long,
        env = "PUZZLED_TRUSTED_PROXY",
        value_name = "IP[/BITS]",
        value_delimiter = ','
    )]
    #[arg(value_parser = range)]
    pub trusted_proxy: Vec<IpNet>,

    /// A site whose pages may call the service, such as `https://app.example.com`, or `*` for any.
    /// Repeat the flag, or separate them with commas.
    #[arg(
        long,
        env = "PUZZLED_CORS_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ','
    )]
    #[arg(value_parser = origin)]
    pub cors_origin: Vec<String>,

    /// Beyond this many open connections, game and job routes answer 503.
    #[arg(long, env = "PUZZLED_MAX_CONNECTIONS", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,

    /// Seconds after SIGTERM at which the requests still in hand are dropped.
    #[arg(long, env = "PUZZLED_SHUTDOWN_SECS", default_value_t = 65)]
    #[arg(value_parser = value_parser!(u32).range(0..=3600))]
    pub shutdown_secs: u32,

    /// The prefix that a reverse proxy strips, such as /puzzles. It is put back into links.
    #[arg(
        long,
        env = "PUZZLED_BASE_PATH",
        default_value = "",
        hide_default_value = true
    )]
    #[arg(value_parser = base_path)]
    pub base_path: String,

    /// How log lines on standard error are written. RUST_LOG sets how many there are.
    #[arg(
        long,
        env = "PUZZLED_LOG_FORMAT",
        value_enum,
        ignore_case = true,
        default_value = "text"
    )]
    pub log_format: LogFormat,
}

/// How log lines are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum LogFormat {
    /// `key=value` pairs.
    Text,
    /// One JSON object for each line.
    Json,
}

impl Settings {
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(usable_cores, usize::from)
    }
}

/// The cores that the process may use.
pub(crate) fn usable_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().replacen("localhost:", "127.0.0.1:", 1);
    text.parse()
        .map_err(|_| "give an IP address and a port, such as 127.0.0.1:8080 or 0.0.0.0:8080")
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let single = |_| text.trim().parse::<IpAddr>().map(IpNet::from);
    text.trim()
        .parse()
        .or_else(single)
        .map_err(|_| "give an IP address, or a range such as 10.0.0.0/8")
}

/// As a browser sends it.
fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let usual_port = if origin.starts_with("https:") {
        ":443"
    } else {
        ":80"
    };
    let origin = origin
        .strip_suffix(usual_port)
        .unwrap_or(&origin)
        .to_owned();
    let is_host = |host: &str| {
        !host.is_empty()
            && host
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_.:[]".contains(letter))
    };
    let is_sound = origin == "*"
        || origin
            .split_once("://")
            .is_some_and(|(scheme, host)| is_host(scheme) && is_host(host));
    if is_sound {
        Ok(origin)
    } else {
        Err("give a scheme and a host, such as `https://app.example.com`, or `*` for any")
    }
}

/// Empty, or with a slash in front and none behind.
fn base_path(text: &str) -> Result<String, &'static str> {
    let path = text.trim().trim_matches('/');
    if !path
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "/-_.~%".contains(letter))
    {
        return Err("give only the path, such as /puzzles");
    }
    Ok(if path.is_empty() {
        String::new()
    } else {
        format!("/{path}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_path_is_read_with_or_without_its_slashes() {
        for text in ["a/b", "/a/b", "/a/b/", " /a/b "] {
            assert_eq!(base_path(text).as_deref(), Ok("/a/b"));
        }
        assert_eq!(base_path("/").as_deref(), Ok(""));
        assert!(base_path("https://example.com/a").is_err());
    }

    #[test]
    fn an_origin_that_could_never_match_is_refused() {
        assert_eq!(
            origin(" HTTPS://App.example.com:8443/").as_deref(),
            Ok("https://app.example.com:8443")
        );
        assert_eq!(
            origin("https://example.com:443").as_deref(),
            Ok("https://example.com")
        );
        assert!(
            [
                "example.com",
                "https://example.com/app",
                "https://*.example.com",
                ""
            ]
            .iter()
            .all(|text| origin(text).is_err())
        );
    }
}
