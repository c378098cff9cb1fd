document.documentElement.dataset.baked = "yes";
