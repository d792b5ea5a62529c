//! What stands before every game and job route.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;

use super::auth::Denial;
use super::observe::Arrival;
use super::problem::{Code, Problem};
use super::rate::Caller;
use super::server::Link;
use super::{Shared, cross_site};
use crate::compute::{Party, Permit, Resource};
use crate::jobs::Owner;

/// Beyond `--max-connections` there is room for this part as many requests again, for callers that
/// have fewer than that in hand.
const SPARE_PART: usize = 4;

/// The requests that are being answered.
pub struct InHand {
    places: Arc<Resource>,
    spare: usize,
}

impl InHand {
    pub fn new(most_connections: usize) -> Self {
        let spare = most_connections / SPARE_PART;
        Self {
            places: Arc::new(Resource::new(most_connections + spare)),
            spare,
        }
    }

    /// A connection that is one too many is still served unless its own caller is the cause. The
    /// others may be another caller's, or idle.
    fn admit(&self, link: Link, party: Party) -> Result<Permit, Problem> {
        let is_welcome = !link.is_excess || self.places.held_by(party) < self.spare;
        let place = is_welcome.then(|| self.places.try_take(party, 1)).flatten();
        place.ok_or_else(|| {
            let detail = "the service has too many connections; try again in a second";
            Problem::new(Code::Overloaded, detail)
        })
    }
}

/// Checks the site, the key, the rate limit, and then the room for the connection.
pub async fn admit(
    State(service): State<Shared>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    cross_site::check(&service.origins, &request)?;
    let arrival: Option<&Arrival> = request.extensions().get();
    let client = arrival.expect("every request is observed").client;
    let authorization = request.headers().get(AUTHORIZATION);
    let verdict = service.keys.check(authorization);
    let caller = match &verdict {
        Ok(Some(owner)) => Caller::Key(owner.clone()),
        _ => Caller::Client(client),
    };
    match &verdict {
        Ok(Some(owner)) => service.guessing.pace(client, Some(owner)).await?,
        Err(Denial::WrongKey) => service.guessing.pace(client, None).await?,
        Ok(None) | Err(Denial::NoKey) => {}
    }
    if let Some(limit) = &service.rate_limit {
        limit.admit(&caller)?;
    }
    let owner: Owner = verdict?.unwrap_or_default();

    let link: Option<&Link> = request.extensions().get();
    let place = link.map(|&link| service.in_hand.admit(link, Party::of(&caller)));
    let place = place.transpose()?;
    request.extensions_mut().insert(owner);
    request.extensions_mut().insert(caller);
    let response = next.run(request).await;
    // The place goes with the answer's body, which may be a stream that lasts for hours.
    let hold_place = move |error: axum::Error| {
        let _place = &place;
        error
    };
    Ok(response.map(|body| Body::new(body.map_err(hold_place))))
}
