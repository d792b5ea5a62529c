//! The HTTP service.

mod admission;
mod auth;
mod body;
mod browser;
mod client;
mod cross_site;
mod extract;
mod guessing;
mod jobs;
mod metrics;
mod observe;
mod operations;
mod problem;
mod rate;
mod refusals;
mod reply;
mod routes;
mod server;
mod simple_spec;
mod socket;
mod solver;
mod spec;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::middleware::from_fn_with_state;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::CorsLayer;

pub use spec::{Flavor, openapi_json};

use self::admission::InHand;
use self::auth::Keys;
use self::guessing::Guessing;
use self::metrics::Metrics;
use self::rate::RateLimit;
use crate::compute::Compute;
use crate::config::Settings;
use crate::jobs::Queue;

/// The least time that the worker gets to hand its job back. If that fails, the lease runs out.
const HAND_BACK: Duration = Duration::from_secs(1);

/// What handlers share.
struct Service {
    compute: Compute,
    queue: Arc<Queue>,
    keys: Keys,
    guessing: Guessing,
    /// The other sites whose pages may call the service.
    origins: Vec<String>,
    in_hand: InHand,
    rate_limit: Option<RateLimit>,
    proxies: Vec<ipnet::IpNet>,
    metrics: Metrics,
    base_path: String,
    documents: spec::Documents,
}

type Shared = Arc<Service>;

/// The service, with its job worker running.
pub struct Server {
    service: Shared,
    worker: JoinHandle<()>,
    cors: Option<CorsLayer>,
    limits: server::Limits,
}

impl Server {
    /// Needs a tokio runtime. It fails if the settings cannot work, but not if the database is
    /// away.
    pub fn start(settings: &Settings) -> io::Result<Self> {
        let keys = Keys::new(&settings.api_key)?;
        let (queue, worker) = Queue::start(settings)?;
        let service = Service {
            compute: Compute::new(
                settings.thread_count(),
                settings.memory_mb,
                settings.job_result_mb,
            ),
            queue,
            keys,
            guessing: Guessing::new(),
            origins: settings.cors_origin.clone(),
            in_hand: InHand::new(settings.max_connections as usize),
            rate_limit: settings
                .rate_limit
                .map(|per_minute| RateLimit::new(per_minute, settings.rate_burst)),
            proxies: settings.trusted_proxy.clone(),
            metrics: Metrics::new(),
            base_path: settings.base_path.clone(),
            documents: spec::Documents::new(&settings.base_path),
        };
        let shutdown = Duration::from_secs(settings.shutdown_secs.into());
        let limits = server::Limits {
            connections: settings.max_connections as usize,
            shutdown,
        };
        Ok(Self {
            service: Arc::new(service),
            worker,
            cors: browser::cors(&settings.cors_origin),
            limits,
        })
    }

    /// Every route.
    pub fn router(&self) -> Router {
        let routes = Router::from(routes::guarded())
            .route_layer(from_fn_with_state(self.service.clone(), admission::admit))
            .merge(routes::status::routes())
            .merge(routes::docs::routes())
            .merge(routes::playground::routes())
            .fallback(routes::not_found)
            .method_not_allowed_fallback(routes::wrong_method)
            .layer(CatchPanicLayer::custom(problem::from_panic))
            .layer(browser::compression());
        self.cors
            .clone()
            .into_iter()
            .fold(routes, Router::layer)
            .layer(from_fn_with_state(self.service.clone(), observe::observe))
            .with_state(self.service.clone())
    }

    /// Serves until `shutdown` completes. Then it hands its job back, answers the requests in hand,
    /// and returns.
    pub async fn serve(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        let queue = &self.service.queue;
        let mut stopped_at = Instant::now();
        let stop = async {
            shutdown.await;
            stopped_at = Instant::now();
            queue.stop();
        };
        server::serve(listener, self.router(), &self.limits, stop).await;
        let hand_back = async {
            if let Err(error) = self.worker.await {
                tracing::error!(%error, "the job worker had died");
            }
            queue.store.close().await;
        };
        let left = self
            .limits
            .shutdown
            .saturating_sub(stopped_at.elapsed())
            .max(HAND_BACK);
        if tokio::time::timeout(left, hand_back).await.is_err() {
            tracing::warn!("leaving the job database, which does not answer");
        }
    }
}
