//! The package that Mudlet installs on its first connection, for gauges, chat and the map.

use std::net::SocketAddr;

use serde_json::json;

use super::connection::Connection;
use super::wire::Stream;

/// Mudlet names the package after the file.
pub const PATH: &str = "/Magesoul.xml";
const SCRIPT: &str = include_str!("../../mudlet/magesoul.lua");

pub fn package() -> String {
    let script = super::web::escaped(SCRIPT);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE MudletPackage>\n<MudletPackage version=\"1.001\">\
         <ScriptPackage><Script isActive=\"yes\" isFolder=\"no\"><name>Magesoul</name><packageName></packageName>\
         <script>{script}</script><eventHandlerList/></Script></ScriptPackage></MudletPackage>\n"
    )
}

impl Connection {
    /// Where this player can reach the web port, if that can be known.
    fn web_address(&self) -> Option<String> {
        let settings = &self.shared.settings;
        if !settings.browser.url.is_empty() {
            return Some(settings.browser.url.trim_end_matches('/').to_owned());
        }
        let web = self.shared.web.filter(|web| !web.ip().is_loopback() || self.pass.address.is_loopback())?;
        match &self.wire.stream {
            _ if !web.ip().is_unspecified() => Some(format!("http://{web}")),
            _ if !settings.listing.hostname.is_empty() => {
                Some(format!("http://{}:{}", settings.listing.hostname, web.port()))
            }
            Stream::Left(stream) => Some(format!(
                "http://{}",
                SocketAddr::new(stream.local_addr().ok()?.ip().to_canonical(), web.port())
            )),
            Stream::Right(_) => None,
        }
    }

    pub(super) fn offer_package(&mut self) {
        // A package is a program, so someone who chose TLS is not sent one in the clear.
        let is_safe = |address: &String| self.wire.is_plain() || address.starts_with("https:");
        if let Some(address) = self.web_address().filter(is_safe) {
            let body = json!({ "version": env!("CARGO_PKG_VERSION"), "url": format!("{address}{PATH}") });
            self.send_message("Client.GUI", &body);
        }
    }
}
