//! The limits that Linux puts on this process's memory, as a container, systemd or Slurm sets them.

use std::fs;
use std::path::Path;

use rustix::process::{Resource, getrlimit};

/// The bytes that may still be asked for, if there is a limit. Past it, asking fails.
pub(super) fn room_under_rlimits() -> Option<u64> {
    let rooms = [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].map(|(limit, used)| {
        let limit = getrlimit(limit).current?;
        let status = fs::read_to_string("/proc/self/status").ok()?;
        Some(limit.saturating_sub(figure(&status, used)? * 1024))
    });
    rooms.into_iter().flatten().min()
}

/// The bytes that may still be used, if there is a limit. Past it, the process is killed.
pub(super) fn room_in_container() -> Option<u64> {
    room_in_cgroups(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").ok()?)
}

/// `groups` names the process's own cgroups. A limit on any group above them holds too.
fn room_in_cgroups(mount: &Path, groups: &str) -> Option<u64> {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        // The system would hand file cache back, but not shared memory. Past `memory.high` it slows
        // the process to a crawl.
        let (root, limits, used): (_, &[_], _) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"], ["anon", "shmem"]),
            "memory" => {
                (mount.join("memory"), &["memory.limit_in_bytes"], ["total_rss", "total_shmem"])
            }
            _ => return None,
        };
        let room = |group: &Path| {
            let read = |name| fs::read_to_string(root.join(group).join(name)).ok();
            let limit: u64 =
                limits.iter().filter_map(|&name| read(name)?.trim().parse().ok()).min()?;
            let stat = read("memory.stat")?;
            Some(limit.saturating_sub(used.iter().filter_map(|name| figure(&stat, name)).sum()))
        };
        Path::new(group).ancestors().filter_map(room).min()
    });
    rooms.min()
}

/// The number after the word `name`.
fn figure(text: &str, name: &str) -> Option<u64> {
    text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_on_the_way_to_the_process_holds() {
        let mount = tempfile::tempdir().unwrap();
        for (group, file, limit, stat) in [
            ("slurm", "memory.max", "9000\n", "file 8000\nanon 1000\n"),
            ("slurm/job", "memory.max", "5000\n", "anon 700\nshmem 300\n"),
            ("soft", "memory.high", "2000\n", "anon 500\n"),
            ("slurm/job/step", "memory.max", "max\n", "anon 600\n"),
            ("memory/old", "memory.limit_in_bytes", "300\n", "rss 1\ntotal_rss 100\n"),
        ] {
            let folder = mount.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(file), limit).unwrap();
            fs::write(folder.join("memory.stat"), stat).unwrap();
        }
        assert_eq!(room_in_cgroups(mount.path(), "0::/slurm/job/step\n"), Some(4000));
        assert_eq!(room_in_cgroups(mount.path(), "0::/soft\n"), Some(1500));
        assert_eq!(room_in_cgroups(mount.path(), "4:memory:/old\n1:cpu:/\n0::/\n"), Some(200));
        assert_eq!(room_in_cgroups(mount.path(), "0::/free\n"), None);
    }
}
