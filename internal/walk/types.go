package walk

import (
	"errors"
	"slices"
	"strings"
)

// A FileType names the globs of one kind of file.
type FileType struct {
	Names string // separated by spaces, as are the globs
	Globs string
}

// FileTypes lists the kinds of file that AddType knows. Where ripgrep has a type
// of the same name, it takes the same files.
var FileTypes = [...]FileType{
	{"ada", "*.{adb,ads}"},
	{"asciidoc", "*.{adoc,asc,asciidoc}"},
	{"asm", "*.{asm,s,S}"},
	{"asp", "*.asp *.{ascx,aspx}{,.cs,.vb}"},
	{"avro", "*.{avdl,avpr,avsc}"},
	{"awk", "*.awk"},
	{"bat batch", "*.bat"},
	{"bazel", "*.{BUILD,bazel,bazelrc,bzl} BUILD WORKSPACE WORKSPACE.bzlmod"},
	{"bitbake", "*.{bb,bbappend,bbclass,conf,inc}"},
	{"brotli", "*.br"},
	{"bzip2", "*.{bz2,tbz2}"},
	{"c", "*.{c,h,H}{,.in} *.cats"},
	{"cabal", "*.cabal"},
	{"cfml", "*.{cfc,cfm}"},
	{"clojure", "*.{clj,cljc,cljs,cljx}"},
	{"cmake", "*.cmake CMakeLists.txt"},
	{"cmd", "*.{bat,cmd}"},
	{"coffeescript", "*.coffee"},
	{"config", "*.{cfg,conf,config,ini}"},
	{"container", "*{Container,Docker}file*"},
	{"cpp", "*.{C,H,cc,cpp,cxx,h,hh,hpp,hxx}{,.in} *.inl"},
	{"crystal", "*.{cr,ecr} Projectfile shard.yml"},
	{"cs csharp", "*.cs"},
	{"cshtml", "*.cshtml"},
	{"csproj", "*.csproj"},
	{"css", "*.{css,scss}"},
	{"csv", "*.csv"},
	{"cuda", "*.{cu,cuh}"},
	{"cython", "*.{pxd,pxi,pyx}"},
	{"d", "*.d"},
	{"dart", "*.dart"},
	{"devicetree", "*.{dts,dtsi,dtso}"},
	{"diff", "*.{diff,patch}"},
	{"docker", "*Dockerfile*"},
	{"dockercompose", "docker-compose{,.*}.yml"},
	{"dts", "*.{dts,dtsi}"},
	{"elisp", "*.el"},
	{"elixir", "*.{eex,ex,exs,heex,leex,livemd}"},
	{"elm", "*.elm"},
	{"erb", "*.erb"},
	{"erlang", "*.{erl,hrl}"},
	{"evtx", "*.{evt,evtx}"},
	{"fish", "*.fish"},
	{"fortran", "*.{f,F}{,77,90,95} *.pfo"},
	{"fsharp", "*.{fs,fsi,fsx}"},
	{"gdscript", "*.gd"},
	{"gleam", "*.gleam"},
	{"gn", "*.{gn,gni}"},
	{"go", "*.go"},
	{"gradle", "*.gradle{,.kts} gradle-wrapper.* gradle.properties gradlew{,.bat}"},
	{"graphql", "*.{graphql,graphqls}"},
	{"groovy", "*.{gradle,groovy}"},
	{"gzip", "*.{gz,tgz}"},
	{"h", "*.{h,hh,hpp}"},
	{"haml", "*.haml"},
	{"haskell", "*.{c2hs,cpphs,hs,hsc,lhs}"},
	{"hbs", "*.hbs"},
	{"hs", "*.{hs,lhs}"},
	{"html", "*.{ejs,htm,html}"},
	{"java", "*.{java,jsp,jspx,properties}"},
	{"jinja", "*.{j2,jinja,jinja2}"},
	{"js", "*.{cjs,js,jsx,mjs,vue}"},
	{"json", "*.{json,sarif} composer.lock"},
	{"jsonl", "*.jsonl"},
	{"julia", "*.jl"},
	{"jupyter", "*.{ipynb,jpynb}"},
	{"kconfig", "Kconfig{,.*}"},
	{"kotlin", "*.{kt,kts}"},
	{"less", "*.less"},
	{"lisp", "*.{el,jl,lisp,lsp,sc,scm}"},
	{"llvm", "*.ll"},
	{"lock", "*.lock package-lock.json"},
	{"log", "*.log"},
	{"lua", "*.lua"},
	{"lz4", "*.lz4"},
	{"lzma", "*.lzma"},
	{"m4", "*.{ac,m4}"},
	{"make", "*.{mak,mk} Makefile.* {[Gg][Nn][Uu]m,M,m}akefile{,.am,.in}"},
	{"man", "*.[0-9lnpx] *.[0-9][cEFMmpSx]"},
	{"markdown md", "*.{markdown,md,mdown,mdwn,mdx,mkd,mkdn}"},
	{"matlab", "*.m"},
	{"meson", "meson.{build,options} meson_options.txt"},
	{"minified", "*.min.{css,html,js}"},
	{"ml", "*.ml"},
	{"msbuild", "*.{,cs,fs,vcx}proj *.{props,sln,slnf,targets}"},
	{"nim", "*.{nim,nimble,nimf,nims}"},
	{"nix", "*.nix"},
	{"objc", "*.{h,m}"},
	{"objcpp", "*.{h,mm}"},
	{"ocaml", "*.{ml,mli,mll,mly}"},
	{"org", "*.{org,org_archive}"},
	{"pascal", "*.{dpr,inc,lpr,pas,pp}"},
	{"pdf", "*.pdf"},
	{"perl", "*.{PL,perl,pl,plh,plx,pm,t}"},
	{"php", "*.php{,3,4,5,7,8} *.{pht,phtml}"},
	{"po", "*.po"},
	{"pod", "*.pod"},
	{"postscript", "*.{eps,ps}"},
	{"prolog", "*.{P,pl,pro,prolog}"},
	{"proto protobuf", "*.proto"},
	{"ps powershell", "*.{cdxml,ps1,ps1xml,psd1,psm1}"},
	{"puppet", "*.{epp,erb,pp,rb}"},
	{"py python", "*.{py,pyi}"},
	{"qmake", "*.{prf,pri,pro}"},
	{"qml", "*.qml"},
	{"r", "*.{r,R}{,md,nw}"},
	{"racket", "*.rkt"},
	{"rc", "*.{rc,rc2,resw,resx}"},
	{"readme", "README* *README"},
	{"reg", "*.reg"},
	{"robot", "*.robot"},
	{"rst", "*.rst"},
	{"ruby", "*.{gemspec,rake,rb,rbw} .irbrc Gemfile Rakefile config.ru"},
	{"rust", "*.rs"},
	{"sass", "*.{sass,scss}"},
	{"scala", "*.{sbt,scala}"},
	{"sh", "*.{bash,csh,ksh}{,rc} *.{env,sh,tcsh,zsh} .{login,logout,tcshrc} " +
		"{,.}{bash_login,bash_logout,bash_profile,bashrc,profile,zlogin,zlogout,zprofile,zshenv,zshrc}"},
	{"smarty", "*.tpl"},
	{"solidity", "*.sol"},
	{"spec", "*.spec"},
	{"sql", "*.{psql,sql}"},
	{"stylus", "*.styl"},
	{"svelte", "*.svelte{,.ts}"},
	{"svg", "*.svg"},
	{"swift", "*.swift"},
	{"swig", "*.{def,i}"},
	{"systemd", "*.{automount,conf,device,link,mount,path,scope,service,slice,socket,swap,target,timer}"},
	{"tcl", "*.tcl"},
	{"tex", "*.{bib,cls,dtx,ins,ltx,sty,tex}"},
	{"texinfo", "*.texi"},
	{"tf", "*.{tf,tfvars}{,.json} *.{terraform.lock.hcl,terraformrc,tfrc} terraform.rc"},
	{"thrift", "*.thrift"},
	{"toml", "*.toml Cargo.lock"},
	{"ts typescript", "*.{cts,mts,ts,tsx}"},
	{"twig", "*.twig"},
	{"txt", "*.txt"},
	{"typst", "*.typ"},
	{"vala", "*.vala"},
	{"vb", "*.vb"},
	{"vbscript", "*.{vbs,wsf}"},
	{"verilog", "*.{sv,svh,v,vh}"},
	{"vhdl", "*.{vhd,vhdl}"},
	{"vim vimscript", "*.vim {,.,_}{gvimrc,vimrc}"},
	{"vue", "*.vue"},
	{"wgsl", "*.wgsl"},
	{"xml", "*.{dtd,rng,sch,xhtml,xjb,xml,xml.dist,xsd,xsl,xslt}"},
	{"xz", "*.{txz,xz}"},
	{"yacc", "*.y"},
	{"yaml", "*.{yaml,yml}"},
	{"zig", "*.zig"},
	{"zsh", "*.zsh {,.}{zlogin,zlogout,zprofile,zshenv,zshrc}"},
	{"zstd", "*.{zst,zstd}"},
}

// ErrUnknownType is the error of AddType for a name that FileTypes lacks.
var ErrUnknownType = errors.New("unknown file type")

// AddType makes the filter take the files of a type, or else skip them. The name
// "all" stands for every type.
func (f *Filter) AddType(name string, take bool) error {
	mark := "!"
	if take {
		mark = ""
	}
	known := false
	for _, t := range &FileTypes {
		if name != "all" && !slices.Contains(strings.Fields(t.Names), name) {
			continue
		}
		known = true
		for glob := range strings.FieldsSeq(t.Globs) {
			if err := f.Types.AddGlob(mark + glob); err != nil {
				return err
			}
		}
	}
	if !known {
		return ErrUnknownType
	}
	return nil
}
