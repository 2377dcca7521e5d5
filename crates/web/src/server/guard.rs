//! Telling the page's own requests from those of any other site or user.

use anyhow::{Result, anyhow};
use hyper::Request;
use hyper::body::Incoming;
use hyper::header::{HOST, ORIGIN};

pub(super) struct Guard {
    /// The first part of every path.
    token: String,
    /// Another name for this address could be a stranger's, by DNS rebinding.
    hosts: [String; 2],
}

impl Guard {
    pub(super) fn new(port: u16) -> Result<Guard> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
        // A browser leaves the default port out.
        let port = if port == 80 { String::new() } else { format!(":{port}") };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}{port}"));
        Ok(Guard { token: format!("{:032x}", u128::from_le_bytes(secret)), hosts })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/{}/", self.hosts[0], self.token)
    }

    /// What the request names after the token, if it is the page's own.
    pub(super) fn admit<'r>(&self, request: &'r Request<Incoming>) -> Option<&'r str> {
        let host = self.hosts.iter().find(|&host| request.headers().get(HOST).is_some_and(|given| given == host))?;
        let is_own = request.headers().get(ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
        let (token, name) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        // The time taken must not tell how much of a guess was right.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |sum, (given, own)| sum | (given ^ own));
        (is_own && token.len() == self.token.len() && difference == 0).then_some(name)
    }
}
