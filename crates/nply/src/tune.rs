pub(crate) static P: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| std::env::var("P").unwrap_or_default().split(',').map(|x| x.parse().unwrap_or(0)).chain([0; 16]).collect());
