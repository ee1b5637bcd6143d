//! A bare single-threaded tokio server. It answers every line with the same bytes, and sends them to everyone
//! if the line starts with `chat`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use tokio::io::AsyncReadExt;
use tokio::net::TcpSocket;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

pub const FLAG: &str = "--baseline";

pub struct Baseline {
    child: Child,
    pub address: SocketAddr,
}

impl Baseline {
    /// In a process of its own, so that its CPU time can be told apart.
    pub fn answering(text: &[u8]) -> Baseline {
        let mut command = Command::new(std::env::current_exe().expect("a path"));
        let mut child =
            command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
        let reply = [text, &crate::terminal::PROMPT_MARK].concat();
        child.stdin.take().expect("a pipe").write_all(&reply).expect("it reads");
        let line = BufReader::new(child.stdout.take().expect("a pipe")).lines().next();
        Baseline { child, address: line.and_then(|line| line.ok()?.parse().ok()).expect("an address") }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Baseline {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

struct Clients {
    reply: Vec<u8>,
    writers: RefCell<Vec<OwnedWriteHalf>>,
}

pub fn serve() {
    let mut reply = Vec::new();
    std::io::stdin().read_to_end(&mut reply).expect("the reply is given");
    let clients = Rc::new(Clients { reply, writers: RefCell::default() });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().expect("a runtime");
    tokio::task::LocalSet::new().block_on(&runtime, accept(clients)).expect("it listens");
}

async fn accept(clients: Rc<Clients>) -> std::io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(4096)?;
    println!("{}", listener.local_addr()?);
    loop {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        stream.writable().await?;
        let ((reader, writer), own) = (stream.into_split(), clients.writers.borrow().len());
        clients.writers.borrow_mut().push(writer);
        tokio::task::spawn_local(answer(reader, own, clients.clone()));
    }
}

async fn answer(mut reader: OwnedReadHalf, own: usize, clients: Rc<Clients>) {
    let mut input = [0; 256];
    while let Ok(count @ 1..) = reader.read(&mut input).await {
        let writers = clients.writers.borrow();
        let hearers = if input.starts_with(b"chat") { &writers[..] } else { &writers[own..=own] };
        for _ in input[..count].iter().filter(|&&byte| byte == b'\n') {
            hearers.iter().for_each(|writer| _ = writer.try_write(&clients.reply));
        }
    }
}
