//! The server with other people's programs: real clients, a proxy, an IRC server and a tool for copying.

mod copying;
mod irc;
mod nginx;
mod programs;
mod ssh;
mod telnet;
