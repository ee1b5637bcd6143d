//! Reaching another service: its address, its secret, and a connection to it.

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hyper::Uri;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::net::Layer;

pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Address {
    host: String,
    port: u16,
    has_tls: bool,
}

impl Address {
    pub fn parse(url: &str) -> Result<Address> {
        let uri: Uri = url.parse().with_context(|| format!("`{url}` is not an address"))?;
        let (has_tls, usual_port) = match uri.scheme_str() {
            Some("irc") => (false, 6667),
            Some("ircs") => (true, 6697),
            Some("http" | "ws") => (false, 80),
            Some("https" | "wss") => (true, 443),
            _ => bail!("`{url}` must begin with the like of ircs:// or https://"),
        };
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        Ok(Address { host, port: uri.port_u16().unwrap_or(usual_port), has_tls })
    }

    /// Fails if a secret sent there would cross a network in the clear.
    pub fn check_is_private(&self) -> Result<()> {
        let is_local = self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        ensure!(self.has_tls || is_local, "a password or token goes to {} only with TLS", self.host);
        Ok(())
    }

    pub async fn connect(&self) -> Result<Box<dyn Layer>> {
        let connecting = async {
            let stream = TcpStream::connect((self.host.as_str(), self.port)).await?;
            if !self.has_tls {
                return anyhow::Ok(Box::new(stream) as Box<dyn Layer>);
            }
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
            let config =
                ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
                    .with_safe_default_protocol_versions()?
                    .with_root_certificates(roots)
                    .with_no_client_auth();
            Ok(Box::new(
                TlsConnector::from(Arc::new(config)).connect(self.host.clone().try_into()?, stream).await?,
            ))
        };
        let outcome = tokio::time::timeout(PATIENCE, connecting).await.context("it took too long").flatten();
        outcome.with_context(|| format!("cannot reach {}:{}", self.host, self.port))
    }
}

/// A secret has a file of its own, so that it is in no backup.
pub fn read_secret(path: &Path) -> Result<String> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let secret = text.trim_start_matches('\u{feff}').trim();
    ensure!(
        !secret.is_empty() && !secret.contains(char::is_control),
        "{} must hold one line",
        path.display()
    );
    Ok(secret.to_owned())
}
