{{- $posts := where site.RegularPages "Section" "posts" -}}
{{- $updated := now }}{{ range first 1 $posts }}{{ $updated = .Date }}{{ end -}}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ htmlEscape site.Title }}</title>
  <subtitle>{{ htmlEscape site.Params.description }}</subtitle>
  <id>{{ site.Home.Permalink }}</id>
  <link href="{{ absURL "" }}"/>
  <link rel="self" href="{{ absURL "feed.xml" }}"/>
  <updated>{{ $updated.Format "2006-01-02T15:04:05Z07:00" }}</updated>
  <author><name>{{ htmlEscape (site.Params.author | default site.Title) }}</name></author>
  {{- range first 30 $posts }}
  <entry>
    <title>{{ htmlEscape .Title }}</title>
    <id>{{ .Permalink }}</id>
    <link href="{{ .Permalink }}"/>
    <updated>{{ .Date.Format "2006-01-02T15:04:05Z07:00" }}</updated>
    {{ range .Params.tags }}<category term="{{ htmlEscape . }}"/>{{ end }}
    <content type="html" xml:base="{{ .Permalink }}">{{ htmlEscape .Content }}</content>
  </entry>
  {{- end }}
</feed>
