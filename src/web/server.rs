//! Carries the workbench over HTTP, on loopback. Each connection has a thread of its own.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use oxhttp::ListeningServer;
use oxhttp::model::header::{CONTENT_TYPE, HOST, HeaderName, ORIGIN};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};

use super::{Workbench, assets};

/// The largest request.
const BODY_LIMIT: u64 = 8 << 20;

/// How many requests may work at once. Any more are refused, not queued.
const WORK_LIMIT: usize = 32;

/// How many connections may be open. Any more wait for one to close.
const CONNECTION_LIMIT: usize = 128;

/// How long a connection may stay silent, and so keep another waiting.
const IDLE: Duration = Duration::from_secs(120);

/// The page runs no script but its own files, and talks to no server but this one.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const TEXT: &str = "text/plain; charset=utf-8";

/// A [`Workbench`] that is listening on `127.0.0.1`. It serves until the process ends.
pub struct Server {
    listening: ListeningServer,
    address: SocketAddr,
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Server").field(&self.address).finish()
    }
}

impl Server {
    /// Starts to serve on a port, or on any free one if that is 0.
    pub fn start(workbench: Workbench, port: u16) -> io::Result<Server> {
        // The HTTP crate does not tell which port it was given, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let workbench = Arc::new(workbench);
        let server = oxhttp::Server::new(move |request| {
            let response = respond(&workbench, address.port(), request);
            // The HTTP crate would send the body of any answer.
            if request.method() == Method::HEAD {
                response.map(|_| Body::empty())
            } else {
                response
            }
        });
        let server =
            server.with_global_timeout(IDLE).with_max_concurrent_connections(CONNECTION_LIMIT);
        Ok(Server { listening: server.bind(address).spawn()?, address })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Waits for as long as it serves.
    pub fn wait(self) -> io::Result<()> {
        self.listening.join()
    }
}

fn reply(status: StatusCode, kind: &str, body: impl Into<Body>) -> Response<Body> {
    let response = Response::builder()
        .status(status)
        .header(CONTENT_TYPE, kind)
        .header("content-security-policy", POLICY)
        .header("x-content-type-options", "nosniff")
        .header("cross-origin-resource-policy", "same-origin")
        .header("cache-control", "no-store");
    response.body(body.into()).expect("the headers are well formed")
}

fn header(request: &Request<Body>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Whether a request names this server, and comes from no other site's page. The first keeps out a
/// site whose name has been pointed at loopback.
fn is_ours(request: &Request<Body>, port: u16) -> bool {
    let Some(host) = header(request, HOST) else { return false };
    let (name, number) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].contains(&name)
        && number.parse() == Ok(port)
        && header(request, ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

fn respond(workbench: &Arc<Workbench>, port: u16, request: &mut Request<Body>) -> Response<Body> {
    if !is_ours(request, port) {
        return reply(StatusCode::FORBIDDEN, TEXT, "the workbench answers only its own page");
    }
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/api") => match ask(workbench, request) {
            Ok(answer) => reply(StatusCode::OK, "application/json", answer),
            Err((status, cause)) => reply(status, TEXT, cause.to_owned()),
        },
        (&Method::GET | &Method::HEAD, path) if let Some((kind, text)) = assets::served(path) => {
            reply(StatusCode::OK, kind, text)
        }
        _ => reply(StatusCode::NOT_FOUND, TEXT, "there is no such page"),
    }
}

/// What the workbench refuses is an answer like any other: only a request that never got to it fails.
fn ask(
    workbench: &Arc<Workbench>,
    request: &mut Request<Body>,
) -> Result<String, (StatusCode, &'static str)> {
    if !header(request, CONTENT_TYPE).is_some_and(|kind| kind.starts_with("application/json")) {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be JSON"));
    }
    let mut body = Vec::new();
    let read = request.body_mut().take(BODY_LIMIT + 1).read_to_end(&mut body);
    if body.len() as u64 > BODY_LIMIT {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, "the request is over the limit of 8 MiB"));
    }
    let body = read.ok().and_then(|_| String::from_utf8(body).ok());
    let body = body.ok_or((StatusCode::BAD_REQUEST, "the request cannot be read"))?;

    // Each request at work holds one more reference than the server's own.
    let (workbench, busy) =
        (Arc::clone(workbench), (StatusCode::SERVICE_UNAVAILABLE, "the server is busy"));
    if Arc::strong_count(&workbench) > WORK_LIMIT + 1 {
        return Err(busy);
    }
    let work = crate::pool::worker().spawn(move || workbench.answer(&body));
    let panicked = (StatusCode::INTERNAL_SERVER_ERROR, "a rule panicked: see the server's output");
    work.map_err(|_| busy)?.join().map_err(|_| panicked)
}
