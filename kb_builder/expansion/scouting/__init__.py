"""Writing a site config by trying the site, and trying a config without storing anything."""
