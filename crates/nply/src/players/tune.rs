use std::sync::LazyLock;
pub(crate) static P: LazyLock<[f32; 16]> = LazyLock::new(|| {
    let mut p = [0.0; 16];
    for (i, x) in std::env::var("P").unwrap_or_default().split(',').enumerate() {
        p[i] = x.parse().unwrap_or(0.0);
    }
    p
});
