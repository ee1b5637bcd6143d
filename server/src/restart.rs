//! Restarting in place: a trial of the new program, then `exec` with the lock and sockets handed over.
//!
//! They wait in a socket pair whose far end becomes the new program's standard input. The first is a file
//! of JSON that says what the others are. Old and new versions meet here, so the format only gains fields.

use std::fs::File;
use std::io::{IoSlice, IoSliceMut, Seek};
use std::mem::MaybeUninit;
use std::net::{TcpListener, TcpStream};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags,
};
use serde::{Deserialize, Serialize};

use crate::host::Doors;
use crate::net::Parked;
use crate::settings::Settings;
use crate::store::{Folder, proof};

/// Names a copy of the data, on which the program is to start and then stop without serving.
pub const TRIAL: &str = "MAGESOUL_TRIAL_ON";
const HANDOVER: &str = "MAGESOUL_HANDOVER";
/// A trial's last words, before how many records it could not read. The number is the handover's format.
pub const TRIAL_PASSED: &str = "trial passed; handover 1; unreadable records: ";
const TRIAL_TIME: Duration = Duration::from_secs(120);
/// Linux passes 253 descriptors in one message at most.
const AT_ONCE: usize = 250;

/// What a server keeps across a restart.
pub struct Holdings {
    pub lock: File,
    pub telnet: TcpListener,
    pub web: Option<TcpListener>,
    pub tls: Option<TcpListener>,
    pub ssh: Option<TcpListener>,
    pub connections: Vec<(Parked, TcpStream)>,
    pub doors: Doors,
    /// What the world held for the connections. The first release passed none.
    pub world: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Manifest<P> {
    web: bool,
    tls: bool,
    #[serde(default)]
    ssh: bool,
    connections: Vec<P>,
    #[serde(default)]
    doors: Doors,
    /// A file of the world's own follows the listeners.
    #[serde(default)]
    world: bool,
}

/// The path that the program was started by, not where a link led then, so that either may be replaced.
pub fn program() -> Result<PathBuf> {
    let typed = std::env::args_os().next().map(PathBuf::from).filter(|path| path.components().count() > 1);
    typed.map_or_else(std::env::current_exe, std::path::absolute).context("cannot tell where this program is")
}

fn same_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(std::env::args_os().skip(1)).env_remove(HANDOVER);
    command
}

/// Starts the program, with the same arguments, on a copy of the data.
pub async fn trial(program: &Path, settings: &Settings) -> Result<()> {
    let scratch = Folder(settings.data.clone()).trial()?;
    let live = Folder(settings.data.clone()).database();
    let copy = Folder(scratch.path().to_owned()).database();
    let before = tokio::task::spawn_blocking(move || proof::copy(&live, &copy)).await??.unreadable.len();
    let mut command = tokio::process::Command::from(same_command(program));
    let running = command.env(TRIAL, scratch.path()).stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(TRIAL_TIME, running)
        .await
        .context("its trial took too long")?
        .with_context(|| format!("cannot run {}", program.display()))?;
    let said = String::from_utf8_lossy(&output.stdout);
    match said
        .lines()
        .find_map(|line| line.strip_prefix(TRIAL_PASSED)?.parse::<usize>().ok())
        .filter(|_| output.status.success())
    {
        Some(unreadable) if unreadable <= before => Ok(()),
        Some(unreadable) => bail!("it cannot read {} records that this one can", unreadable - before),
        None => bail!(
            "its trial did not pass ({}): {}",
            output.status,
            String::from_utf8_lossy(&output.stderr).chars().take(2000).collect::<String>().trim()
        ),
    }
}

/// Returns only if it fails, with the holdings still good.
pub fn exec(program: &Path, holdings: &Holdings, data: &Path) -> Result<std::convert::Infallible> {
    let mut manifest = tempfile::tempfile_in(data)?;
    let connections = holdings.connections.iter().map(|(parked, _)| parked).collect();
    std::io::Write::write_all(
        &mut manifest,
        &serde_json::to_vec(&Manifest {
            web: holdings.web.is_some(),
            tls: holdings.tls.is_some(),
            ssh: holdings.ssh.is_some(),
            connections,
            doors: holdings.doors.clone(),
            world: true,
        })?,
    )?;
    manifest.rewind()?;
    let mut world = tempfile::tempfile_in(data)?;
    std::io::Write::write_all(&mut world, holdings.world.as_deref().unwrap_or_default())?;
    world.rewind()?;
    let mut descriptors: Vec<BorrowedFd> =
        vec![manifest.as_fd(), holdings.lock.as_fd(), holdings.telnet.as_fd()];
    descriptors.extend(
        holdings
            .web
            .iter()
            .chain(&holdings.tls)
            .chain(&holdings.ssh)
            .map(AsFd::as_fd)
            .chain([world.as_fd()])
            .chain(holdings.connections.iter().map(|(_, stream)| stream.as_fd())),
    );
    let (ours, theirs) = UnixStream::pair()?;
    for some in descriptors.chunks(AT_ONCE) {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(AT_ONCE))];
        let mut enclosed = SendAncillaryBuffer::new(&mut space);
        enclosed.push(SendAncillaryMessage::ScmRights(some));
        rustix::net::sendmsg(&ours, &[IoSlice::new(b".")], &mut enclosed, SendFlags::DONTWAIT)
            .context("cannot hand the sockets over")?;
    }
    drop(ours);
    let error = same_command(program).env(HANDOVER, "1").stdin(OwnedFd::from(theirs)).exec();
    // The copies in flight would keep closed connections open.
    _ = receive_all();
    Err(error).with_context(|| format!("cannot run {}", program.display()))
}

fn receive_all() -> Result<Vec<OwnedFd>> {
    let mut descriptors = Vec::new();
    loop {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(AT_ONCE))];
        let mut enclosed = RecvAncillaryBuffer::new(&mut space);
        if rustix::net::recvmsg(
            std::io::stdin(),
            &mut [IoSliceMut::new(&mut [0])],
            &mut enclosed,
            RecvFlags::DONTWAIT,
        )?
        .bytes
            == 0
        {
            return Ok(descriptors);
        }
        for message in enclosed.drain() {
            if let RecvAncillaryMessage::ScmRights(some) = message {
                descriptors.extend(some.inspect(|descriptor| {
                    _ = rustix::io::fcntl_setfd(descriptor, rustix::io::FdFlags::CLOEXEC)
                }));
            }
        }
    }
}

/// What the program before this one handed over, if there was one.
pub fn inherit() -> Result<Option<Holdings>> {
    if std::env::var_os(HANDOVER).is_none() {
        return Ok(None);
    }
    let mut descriptors = receive_all().context("cannot take over from the last program")?.into_iter();
    let mut next = || descriptors.next().context("the last program handed over too little");
    let manifest: Manifest<Parked> = serde_json::from_reader(std::io::BufReader::new(File::from(next()?)))?;
    let lock = next()?.into();
    let telnet = next()?.into();
    let web = manifest.web.then(&mut next).transpose()?.map(Into::into);
    let tls = manifest.tls.then(&mut next).transpose()?.map(Into::into);
    let ssh = manifest.ssh.then(&mut next).transpose()?.map(Into::into);
    let world = manifest.world.then(&mut next).transpose()?.map(|file| {
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut File::from(file), &mut bytes).map(|_| bytes)
    });
    // A socket out of step with its name would put one player in another's character.
    ensure!(descriptors.len() == manifest.connections.len(), "the last program's sockets did not all arrive");
    Ok(Some(Holdings {
        lock,
        telnet,
        web,
        tls,
        ssh,
        connections: manifest.connections.into_iter().zip(descriptors.map(Into::into)).collect(),
        doors: manifest.doors,
        world: world.transpose()?,
    }))
}
