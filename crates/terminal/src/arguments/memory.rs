//! How much memory is asked for, and how much the machine can spare.

use std::fs;

/// Reads `256M`, `1.5GB` or `4096`. A kilobyte is 1,024 bytes.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text.trim()) {
        Ok(bytes) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        Err(parse_size::Error::PosOverflow) => Ok(usize::MAX),
        Err(_) => Err("write a size like 512K, 256M or 2G"),
    }
}

/// Three quarters of the memory that is free now, where the system says.
pub(super) fn spare() -> Option<usize> {
    spare_by(&|path| fs::read_to_string(path).ok())
}

fn spare_by(read: &dyn Fn(&str) -> Option<String>) -> Option<usize> {
    let report = read("/proc/meminfo")?;
    let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let free = line.trim_end_matches("kB").trim().parse::<usize>().ok()?.saturating_mul(1024);
    // A container sees its host's memory, and is killed at a limit of its own.
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let limits = limits.into_iter().filter_map(|path| read(path)?.trim().parse().ok());
    Some(limits.fold(free, usize::min) / 4 * 3)
}

#[cfg(test)]
mod tests {
    use super::spare_by;

    #[test]
    fn a_container_has_no_more_than_its_limit() {
        let spare = |limit: &str| {
            spare_by(&|path| match path {
                "/proc/meminfo" => Some("MemTotal: 64 kB\nMemAvailable:    16 kB\n".to_owned()),
                _ => path.ends_with("memory.max").then(|| format!("{limit}\n")),
            })
        };
        assert_eq!(["max", "99999", "4096"].map(spare), [12_288, 12_288, 3072].map(Some));
    }
}
