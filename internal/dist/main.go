// Command dist cross-compiles brainwatch into dist/, as archives with a file of checksums. It needs nothing but Go.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

const program = "./cmd/brainwatch"

func main() {
	log.SetFlags(0)
	only := flag.String("targets", "", "the `SYSTEM/PROCESSOR` pairs to build, between spaces (default all)")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: dist [-targets LIST] VERSION [FILE_OR_DIRECTORY_TO_INCLUDE…]")
	}
	targets, err := parseTargets(*only)
	if err == nil {
		err = release(flag.Arg(0), targets, flag.Args()[1:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func release(version string, targets []target, extras []string) error {
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o777)); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, archive, err := build(version, target, extras)
		if err == nil {
			err = os.WriteFile(filepath.Join("dist", name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	fmt.Printf("%s", sums)
	return os.WriteFile(filepath.Join("dist", "checksums.txt"), sums, 0o666)
}

func build(version string, target target, extras []string) (name string, archive []byte, err error) {
	notices, err := noticesOf(program, target)
	if err != nil {
		return "", nil, err
	}
	stage, err := os.MkdirTemp("", "dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name = fmt.Sprintf("brainwatch-%s-%s-%s", version, target.system, target.processor)
	top := filepath.Join(stage, name)
	linkerFlags := "-ldflags=-s -w -X brainwatch/model/version.release=" + version
	if _, err := target.runGo("build", "-trimpath", linkerFlags, "-o", top+"/", program); err != nil {
		return "", nil, err
	}
	err = os.WriteFile(filepath.Join(top, noticesFile), notices, 0o666)
	for _, extra := range extras {
		err = errors.Join(err, include(extra, filepath.Join(top, filepath.Base(extra))))
	}
	if err != nil {
		return "", nil, err
	}
	extension, archive, err := pack(os.DirFS(stage), target.system)
	return name + extension, archive, err
}

func include(from, to string) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, 0o666))
}

func pack(files fs.FS, system string) (extension string, archive []byte, err error) {
	var out bytes.Buffer
	if system == "windows" {
		zipped := zip.NewWriter(&out)
		err = errors.Join(zipped.AddFS(files), zipped.Close())
		return ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	tarred := tar.NewWriter(compressed)
	err = errors.Join(tarred.AddFS(files), tarred.Close(), compressed.Close())
	return ".tar.gz", out.Bytes(), err
}
