//! `puzzled serve`: the process around the service.

use std::io::{self, IsTerminal, Write};

use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;

use crate::config::{LogFormat, Settings};
use crate::{http, jobs};

/// The exit code of a process that Ctrl-C ended.
#[cfg(unix)]
const INTERRUPTED: i32 = 130;

#[tokio::main]
pub async fn serve(settings: &Settings) -> io::Result<()> {
    start_logging(settings.log_format);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Err(error) = super::allocator::limit_arenas(settings.thread_count()) {
        tracing::warn!(%error, "cannot limit the allocator; set MALLOC_ARENA_MAX=2 to save memory");
    }
    raise_file_limit();
    let shutdown = shutdown_signal()?;
    let listener = TcpListener::bind(settings.listen).await.map_err(|error| {
        io::Error::other(format!(
            "cannot listen on {}: {error}; choose another with --listen",
            settings.listen
        ))
    })?;
    jobs::inspect(&settings.database).await?;
    let server = http::Server::start(settings)?;
    let address = listener.local_addr()?;
    // A closed standard output is no reason to stop serving.
    let _ = writeln!(
        io::stdout(),
        "puzzled is serving on http://{address} (open it in a browser to try it)"
    );
    server.serve(listener, shutdown).await;
    Ok(())
}

/// The usual soft limit of 1024 open files is below `--max-connections`.
fn raise_file_limit() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::debug!(%error, "cannot raise the limit on open files");
    }
}

fn start_logging(format: LogFormat) {
    let filter = EnvFilter::builder()
        .with_default_directive(tracing::Level::INFO.into())
        .from_env_lossy();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_target(false);
    match format {
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
        _ => logs.with_ansi(io::stderr().is_terminal()).init(),
    }
    if format == LogFormat::Json {
        std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panic")));
    }
}

/// Listens from now on, so that a signal just after start-up is not missed.
#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        // Another Ctrl-C does not wait.
        tokio::spawn(async move {
            interrupt
                .recv()
                .await
                .map(|()| std::process::exit(INTERRUPTED))
        });
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

#[cfg(all(test, unix))]
mod tests {
    use rlimit::Resource;

    #[test]
    fn the_limit_on_open_files_is_raised() {
        let (soft, hard) = Resource::NOFILE.get().unwrap();
        Resource::NOFILE.set(soft - 1, hard).unwrap();
        super::raise_file_limit();
        assert!(Resource::NOFILE.get().unwrap().0 >= soft);
    }
}
