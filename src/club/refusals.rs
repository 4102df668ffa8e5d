//! sshd's own log, cut down to what an organiser needs and put in their words.

/// sshd says these of every visit, or of a port scanner. The guest's own process logs the visit.
const ROUTINE: [&str; 15] = [
    "Server listening",
    "Received signal",
    "Accepted ",
    "Received disconnect",
    "Disconnected from",
    "Disconnecting ",
    "Connection closed by",
    "Connection reset by",
    "Read error from remote host",
    "Timeout, client not responding",
    "kex_exchange_identification",
    "banner exchange",
    "Attempt to write login records",
    "syslogin_perform_logout",
    "Could not get shadow information",
];

/// The line for the club's log, if this line of sshd's deserves one. Guests log in as `account`.
pub fn news_of(line: &str, account: &str) -> Option<String> {
    let line = line.trim();
    if let Some((address, why)) = refusal(line, account) {
        return Some(format!("A visitor ({address}) was refused: {why}"));
    }
    let is_routine = line.is_empty() || ROUTINE.iter().any(|start| line.starts_with(start));
    (!is_routine).then(|| format!("sshd: {line:.200}"))
}

/// The address that was turned away, and why. The visitor chooses the user name in these lines, so
/// the address is read from the end.
fn refusal<'a>(line: &'a str, account: &str) -> Option<(&'a str, String)> {
    let word_before = |mark: &str| line.rsplit_once(mark)?.0.rsplit(' ').next();
    let wrong_name = format!("they gave the wrong user name; it is {account}");
    if line.starts_with("Invalid user ") {
        Some((word_before(" port ")?, wrong_name))
    } else if line.starts_with("User ") {
        Some((word_before(" not allowed because ")?, wrong_name))
    } else if line.contains(&format!(" authenticating user {account} ")) {
        Some((word_before(" port ")?, "they have no key that the club lets in".into()))
    } else if line.starts_with("drop connection ") {
        let address = line.split(['[', ']']).nth(1)?;
        Some((address, "too many logins are under way at once".into()))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_its_address_and_cause_and_routine_lines_are_dropped() {
        let news = |line| news_of(line, "tetris").unwrap_or_default();
        let wrong_name =
            "A visitor (192.0.2.1) was refused: they gave the wrong user name; it is tetris";
        assert_eq!(news("Invalid user a from b port 1 from 192.0.2.1 port 50000\r"), wrong_name);
        assert_eq!(
            news("User root from 192.0.2.1 not allowed because not listed in AllowUsers"),
            wrong_name
        );
        assert_eq!(
            news("Connection closed by authenticating user tetris ::1 port 50000 [preauth]"),
            "A visitor (::1) was refused: they have no key that the club lets in"
        );
        assert!(
            news("drop connection #20 from [192.0.2.1]:5 on [192.0.2.9]:22 past MaxStartups")
                .contains("(192.0.2.1) was refused: too many")
        );
        assert_eq!(news("Connection closed by invalid user a 192.0.2.1 port 50000 [preauth]"), "");
        assert_eq!(news("Cannot bind any address."), "sshd: Cannot bind any address.");
    }
}
