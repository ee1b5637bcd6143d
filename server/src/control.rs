//! The socket in the data folder by which shell commands reach a running server.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};

use crate::host::{Answer, Asker, Command, Handle, Host, Order};

/// A restore carries a whole character.
const MAX_ORDER_BYTES: u64 = 256 << 20;
const PATIENCE: Duration = Duration::from_secs(30);
/// A trial alone may take two minutes.
const RESTART_PATIENCE: Duration = Duration::from_secs(240);

/// A shell that waits for a restart. It is answered only if that fails: `exec` closes the socket.
pub struct Caller(UnixStream);

impl Caller {
    pub fn refuse(self, why: String) {
        // An answer is far smaller than a socket's buffer, so this never waits.
        if let Ok(stream) = self.0.into_std() {
            _ = serde_json::to_vec(&Answer::Err(why))
                .map(|answer| std::io::Write::write_all(&mut &stream, &answer));
        }
    }
}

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
        Ok(Order::Restart) => {
            host.send(|host| host.ask_process(Command::Restart(Asker::Shell(Caller(stream)))));
            return Ok(());
        }
        Ok(order) => carry_out(order, &host).await,
        Err(_) => Err("The running server does not know that command. It may be an older version, which SIGUSR2 upgrades.".into()),
    };
    Ok(stream.write_all(&serde_json::to_vec(&answer)?).await?)
}

/// A change is answered only once it is saved.
pub async fn carry_out(order: Order, host: &Handle) -> Answer {
    if matches!(order, Order::Health) {
        return crate::net::web::health(host).await.map(|()| "ok".into());
    }
    let changes = order.changes_something() || matches!(order, Order::Save);
    let done = host
        .request(|host, answer| host.obey("(shell)", order, answer))
        .await
        .ok_or("The server did not answer.")??;
    if changes {
        host.request(Host::flush)
            .await
            .ok_or("The server did not answer.")?
            .map_err(|why| format!("The change is NOT saved yet: {why}"))?;
    }
    Ok(done)
}

async fn exchange(path: &Path, order: &Order, patience: Duration) -> Result<Vec<u8>> {
    let exchange = async {
        let mut stream = UnixStream::connect(path).await?;
        let mut answer = Vec::new();
        stream.write_all(&serde_json::to_vec(order)?).await?;
        stream.shutdown().await?;
        stream.read_to_end(&mut answer).await?;
        anyhow::Ok(answer)
    };
    tokio::time::timeout(patience, exchange)
        .await
        .context("it took too long")
        .flatten()
        .with_context(|| format!("cannot reach a server through {}", path.display()))
}

pub async fn send(path: &Path, order: &Order) -> Result<Answer> {
    serde_json::from_slice(&exchange(path, order, PATIENCE).await?).context("the server did not answer")
}

/// Asks for a restart in place, and waits until it is refused or the new program answers.
pub async fn restart(path: &Path) -> Result<Answer> {
    let refusal = exchange(path, &Order::Restart, RESTART_PATIENCE).await?;
    if !refusal.is_empty() {
        return Ok(serde_json::from_slice(&refusal)?);
    }
    let first_answer = async {
        loop {
            match send(path, &Order::Health).await {
                Ok(health) => return health,
                Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    let health = tokio::time::timeout(PATIENCE, first_answer)
        .await
        .context("the old program has ended, and the new one does not answer; see its log")?;
    Ok(health
        .map(|_| "The server has restarted.".into())
        .map_err(|why| format!("the server has restarted, but {why}")))
}
