---
layout: null
---
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ site.title | xml_escape }}</title>
  <subtitle>{{ site.description | xml_escape }}</subtitle>
  <id>{{ '/' | absolute_url | xml_escape }}</id>
  <link href="{{ '/' | absolute_url | xml_escape }}"/>
  <link rel="self" href="{{ '/feed.xml' | absolute_url | xml_escape }}"/>
  <updated>{{ site.posts.first.date | default: site.time | date_to_xmlschema }}</updated>
  <author><name>{{ site.author | default: site.title | xml_escape }}</name></author>
  {% for post in site.posts limit: 30 %}
  {% assign address = post.url | absolute_url | xml_escape %}
  <entry>
    <title>{{ post.title | xml_escape }}</title>
    <id>{{ address }}</id>
    <link href="{{ address }}"/>
    <updated>{{ post.date | date_to_xmlschema }}</updated>
    {% for tag in post.tags %}<category term="{{ tag | xml_escape }}"/>{% endfor %}
    <content type="html" xml:base="{{ address }}">{{ post.content | xml_escape }}</content>
  </entry>
  {% endfor %}
</feed>
