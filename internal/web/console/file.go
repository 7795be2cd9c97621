package console

import (
	"github.com/labstack/echo/v4"

	"github.com/munjigi/munjigi/internal/web"
)

func fileRoutes(r routes) {
	r.get("/files/:id", downloadFile)
	r.get("/files/:id/preview", previewFile)
}

func downloadFile(v *visit) error {
	f, content, err := v.Documents.Download(v.ctx, v.by, v.id("id"))
	if err != nil {
		return err
	}
	return web.Download{Name: f.Name, MIMEType: f.MIMEType, Size: f.Size, Content: content}.Send(v.Response())
}

func previewFile(v *visit) error {
	// Our pages frame a preview, and the browser's viewers bring their own styles.
	v.Response().Header().Set(echo.HeaderContentSecurityPolicy, "script-src 'none'; frame-ancestors 'self'")
	f, content, err := v.Documents.Preview(v.ctx, v.by, v.id("id"))
	if err != nil {
		v.by.Role = "" // so that the error page has no navigation inside the frame
		return err
	}
	return web.Download{Name: f.Name, MIMEType: f.MIMEType, Size: f.Size, Content: content, Inline: true}.Send(v.Response())
}
