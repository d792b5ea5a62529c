//! Catching the slips that would leave a link to PostgreSQL less safe than was meant.

use std::{env, io};

use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgSslMode;

const MODES: &str = "disable, allow, prefer, require, verify-ca or verify-full";
const MODE_KEYS: [&str; 2] = ["sslmode", "ssl-mode"];
const ROOT_KEYS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];

/// Refuses a mistyped mode, which sqlx would take for `prefer`.
pub fn check(options: &AnyConnectOptions) -> io::Result<()> {
    let mut keys = options.database_url.query_pairs().map(|(key, _)| key);
    if let Some(key) = keys.find(|key| is_mistyped_mode_key(key)) {
        let reason = format!("--database has the unknown option {key}; write sslmode");
        return Err(io::Error::other(reason));
    }
    mode(options).map(drop)
}

/// Whether a root certificate is named, but the mode verifies nothing with it.
pub fn ignores_root(options: &AnyConnectOptions) -> bool {
    let verifies = matches!(
        mode(options),
        Ok(PgSslMode::VerifyCa | PgSslMode::VerifyFull)
    );
    !verifies && setting(options, &ROOT_KEYS, "PGSSLROOTCERT").is_some()
}

fn mode(options: &AnyConnectOptions) -> io::Result<PgSslMode> {
    let Some(name) = setting(options, &MODE_KEYS, "PGSSLMODE") else {
        return Ok(PgSslMode::default());
    };
    name.parse().map_err(|_| {
        io::Error::other(format!(
            "{name:?} is no mode for sslmode in --database, or for PGSSLMODE; give {MODES}"
        ))
    })
}

/// What the address says under one of `keys`, or else what the environment says.
fn setting(options: &AnyConnectOptions, keys: &[&str], variable: &str) -> Option<String> {
    let pairs = options.database_url.query_pairs();
    let in_address = pairs.filter(|(key, _)| keys.contains(&&**key)).last();
    match in_address {
        Some((_, value)) => Some(value.into_owned()),
        None => env::var(variable).ok().filter(|value| !value.is_empty()),
    }
}

fn is_mistyped_mode_key(key: &str) -> bool {
    let letters = key.to_ascii_lowercase().replace(['-', '_'], "");
    letters.starts_with("sslmo") && !MODE_KEYS.contains(&key)
}
