title: {TITLE}
description: {DESCRIPTION}
lang: en
timezone: {TIMEZONE}

# The site is served at url + baseurl, such as "https://example.org" + "/notes".
url: {URL}
baseurl: {BASEURL}

permalink: /:year/:month/:day/:title/
future: true  # so that a clock that runs fast hides no post
theme: null
