//! The socket in the data folder by which shell commands reach a running server.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

use crate::host::{Answer, Handle, Host, Order};

const MAX_ORDER_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

/// The caller holds the folder's lock, so any socket there is a dead server's.
pub fn listen(path: &Path) -> std::io::Result<UnixListener> {
    _ = std::fs::remove_file(path);
    let listener = UnixListener::bind(path)?;
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o600)).map(|()| listener)
}

pub async fn serve(listener: UnixListener, host: Handle) {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => _ = tokio::spawn(tokio::time::timeout(PATIENCE, answer(stream, host.clone()))),
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn answer(mut stream: UnixStream, host: Handle) -> Result<()> {
    let mut order = Vec::new();
    (&mut stream).take(MAX_ORDER_BYTES).read_to_end(&mut order).await?;
    let answer = match serde_json::from_slice(&order) {
        Ok(order) => carry_out(order, &host).await,
        Err(_) => Err("The running server does not know that command. It may be an older version.".into()),
    };
    Ok(stream.write_all(&serde_json::to_vec(&answer)?).await?)
}

/// A change is answered only once it is saved.
pub async fn carry_out(order: Order, host: &Handle) -> Answer {
    if matches!(order, Order::Health) {
        return crate::net::web::health(host).await.map(|()| "ok".into());
    }
    let changes = order.changes_something();
    let done =
        host.request(|host, answer| host.obey(order, answer)).await.ok_or("The server did not answer.")??;
    if changes {
        host.request(Host::flush)
            .await
            .ok_or("The server did not answer.")?
            .map_err(|why| format!("The change is NOT saved yet: {why}"))?;
    }
    Ok(done)
}

pub async fn send(path: &Path, order: &Order) -> Result<Answer> {
    let exchange = async {
        let (mut stream, mut answer) = (UnixStream::connect(path).await?, Vec::new());
        stream.write_all(&serde_json::to_vec(order)?).await?;
        stream.shutdown().await?;
        stream.read_to_end(&mut answer).await?;
        anyhow::Ok(serde_json::from_slice(&answer)?)
    };
    tokio::time::timeout(PATIENCE, exchange)
        .await
        .context("it took too long")
        .flatten()
        .with_context(|| format!("cannot reach a server through {}", path.display()))
}
