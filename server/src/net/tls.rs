//! TLS from PEM files, which are read again whenever they change.

use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use crate::settings::Tls;

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What tells one version of the two files from another, whether rewritten, replaced or linked anew.
type Stamps = [Option<(u64, u64, i64, i64)>; 2];

pub struct Certificates {
    files: Tls,
    loaded: Mutex<(Stamps, TlsAcceptor)>,
}

fn stamps(files: &Tls) -> Stamps {
    [&files.certificate, &files.key]
        .map(|path| path.metadata().ok().map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec())))
}

fn load(Tls { certificate, key, .. }: &Tls) -> Result<TlsAcceptor> {
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .with_context(|| format!("cannot read `tls.certificate`, {certificate:?}, as PEM"))?;
    ensure!(!chain.is_empty(), "`tls.certificate`, {certificate:?}, holds no PEM certificate");
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read `tls.key`, {key:?}, as a PEM key with no passphrase"))?;
    let config = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key);
    Ok(Arc::new(config.context("`tls.key` and `tls.certificate` cannot be used together")?).into())
}

impl Certificates {
    /// Nothing if TLS is off.
    pub fn read(files: &Tls) -> Result<Option<Arc<Certificates>>> {
        let read = || {
            Ok(Arc::new(Certificates {
                loaded: Mutex::new((stamps(files), load(files)?)),
                files: files.clone(),
            }))
        };
        (files.listen != "off").then(read).transpose()
    }

    /// A renewal writes two files, so for a moment they may not match. The old pair serves until they do.
    fn current(&self) -> TlsAcceptor {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let now = stamps(&self.files);
        if std::mem::replace(&mut loaded.0, now) != now {
            match load(&self.files) {
                Ok(renewed) => {
                    tracing::info!("the TLS certificate is reloaded");
                    loaded.1 = renewed;
                }
                Err(error) => tracing::warn!("the old TLS certificate is kept: {error:#}"),
            }
        }
        loaded.1.clone()
    }

    pub(super) async fn accept(&self, stream: TcpStream) -> Result<TlsStream<TcpStream>> {
        Ok(tokio::time::timeout(HANDSHAKE_TIME, self.current().accept(stream))
            .await
            .context("its handshake stalled")??)
    }
}
